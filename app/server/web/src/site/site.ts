// The script of `export web`. Without it, the page shows all its sections, and each piece links to its image.

const listElements = <T extends HTMLElement>(selector: string, root: ParentNode = document) => [...root.querySelectorAll<T>(selector)];

const normalizeText = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function showSection(): void {
  const target = document.getElementById(location.hash.slice(1));
  const sections = listElements("main > section");
  const current = sections.find(section => section.contains(target)) ?? sections[0];
  for (const section of sections) section.hidden = section !== current;
  for (const link of listElements<HTMLAnchorElement>("nav a")) link.ariaCurrent = link.hash === `#${current?.id}` ? "page" : null;
  if (target && target !== current) target.scrollIntoView();
  else scrollTo(0, 0);
}

function enableSearch(input: HTMLInputElement, output: HTMLElement): void {
  const groups = listElements(".group").map(group => ({
    group,
    pieces: listElements(".piece", group).map(piece => ({
      piece,
      text: normalizeText(`${group.querySelector("h2")?.firstChild?.textContent} ${piece.textContent} ${piece.querySelector("img")?.alt}`),
    })),
  }));
  input.addEventListener("input", () => {
    const words = normalizeText(input.value).split(/\s+/).filter(Boolean);
    let matchCount = 0;
    for (const { group, pieces } of groups) {
      for (const { piece, text } of pieces) piece.hidden = !words.every(word => text.includes(word));
      const groupCount = pieces.filter(({ piece }) => !piece.hidden).length;
      group.hidden = groupCount === 0;
      matchCount += groupCount;
    }
    output.textContent = words.length === 0 ? "" : `${matchCount} ${matchCount === 1 ? "match" : "matches"}`;
  });
}

function enableCloseup(dialog: HTMLDialogElement): void {
  dialog.addEventListener("click", () => dialog.close());
  for (const link of listElements<HTMLAnchorElement>(".piece a")) {
    link.addEventListener("click", event => {
      event.preventDefault();
      const sides = [{ src: link.href, alt: link.querySelector("img")?.alt ?? "" }];
      if (link.dataset.back) sides.push({ src: link.dataset.back, alt: "Back" });
      dialog.replaceChildren(...sides.map(side => Object.assign(new Image(), side)));
      dialog.showModal();
    });
  }
}

const [input] = listElements<HTMLInputElement>("#search");
const [output] = listElements("#match-count");
if (input && output) enableSearch(input, output);
listElements<HTMLDialogElement>("#closeup").forEach(enableCloseup);
addEventListener("hashchange", showSection);
showSection();

export {};
