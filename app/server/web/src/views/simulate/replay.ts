import { ChevronLeft, ChevronRight } from "lucide";
import type { Tile } from "../../api/types";
import { formatCount } from "../../text";
import { createIconButton } from "../../ui/controls";
import { type Child, h, setChildren, withProps } from "../../ui/dom";
import { getImageUrl } from "../../ui/images";
import { formatNumber } from "../../ui/report";
import type { ItemRef, Move, Replay } from "./types";

/** The list has this many moves around the current one, since a game may have tens of thousands. */
const listedMoveCount = 400;

export type TileFinder = (item: ItemRef) => Tile | undefined;

const describeTurn = ({ turn }: Move): string => (turn === 0 ? "Set-up" : `Turn ${turn}`);

function createPieces({ pieces = [] }: Move, findTile: TileFinder): Child {
  return [...Map.groupBy(pieces, piece => `${piece.component}/${piece.id}`).values()].map(copies => {
    const [piece] = copies;
    const image = piece && !piece.is_space ? findTile(piece)?.images[0] : undefined;
    const caption = `${piece?.name}${copies.length > 1 ? ` ×${copies.length}` : ""}`;
    if (!image) return h("span.chip", caption);
    const img = withProps(h("img"), { src: getImageUrl(image), alt: "", loading: "lazy" });
    img.style.width = `${Math.min(Math.max(image.width * 2.8, 80), 360)}px`;
    img.style.aspectRatio = String(image.width / image.height);
    return h("figure", img, h("figcaption", caption));
  });
}

function describeResult({ is_finished, turns, scores, winners, bots }: Replay): Child {
  if (!scores) return h("h2", "The script failed here.");
  return [
    h("h2", `The game ${is_finished ? "ends" : "is unfinished"} after ${formatCount(turns, "turn")}.`),
    scores.map((score, seat) =>
      h(
        "p",
        `Seat ${seat + 1} (${bots?.[seat]}): ${formatNumber(score)}`,
        winners?.includes(seat) && h("span.report-flag.success", " wins"),
      ),
    ),
  ];
}

/** Creates a player that steps through replay. Its last step is the result. */
export function createReplayPlayer(replay: Replay, findTile: TileFinder) {
  const moves = replay.moves ?? [];
  const [list, stage, counter] = [h("div.replay-moves"), withProps(h("div.replay-stage"), { ariaLive: "polite" }), h("small")];
  const slider = withProps(h("input"), { type: "range", min: "0", max: String(moves.length), ariaLabel: "Move" });
  const previous = createIconButton({ label: "Previous move", icon: ChevronLeft, shortcut: "←", onClick: () => showMove(index - 1) });
  const next = createIconButton({ label: "Next move", icon: ChevronRight, shortcut: "→", onClick: () => showMove(index + 1) });
  let index = 0;
  let listStart = -1;
  slider.oninput = () => showMove(slider.valueAsNumber);

  function renderList(): void {
    const start = Math.max(0, Math.floor((4 * index) / listedMoveCount) - 1) * (listedMoveCount / 4);
    if (start !== listStart) {
      const items = [...moves, undefined].slice(start, start + listedMoveCount).map((move, offset) => [
        move && (offset === 0 || moves[start + offset - 1]?.turn !== move.turn) && h("h3", describeTurn(move)),
        withProps(h("button.list-item", h("span", move?.text ?? "The result")), {
          value: String(start + offset),
          tabIndex: -1,
          onclick: () => showMove(start + offset),
        }),
      ]);
      setChildren(list, items);
    }
    listStart = start;
    for (const button of list.querySelectorAll("button")) button.ariaCurrent = String(Number(button.value) === index);
    list.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }

  function showMove(target: number): void {
    index = Math.max(0, Math.min(target, moves.length));
    const move = moves[index];
    [slider.value, counter.textContent] = [String(index), move ? `Move ${index + 1} of ${moves.length}` : "The result"];
    renderList();
    setChildren(
      stage,
      move
        ? [
            h("small", `${describeTurn(move)} · line ${move.line} of the script`),
            h("h2", move.text),
            h("div.replay-pieces", createPieces(move, findTile)),
            move.options &&
              h(
                "div.replay-options",
                h("small", "The options were"),
                move.options.map(option => h("span.chip", option)),
              ),
          ]
        : describeResult(replay),
    );
  }

  showMove(replay.scores ? 0 : moves.length);
  return {
    element: h("div.replay", list, h("div.replay-main", stage, h("footer", previous, next, slider, counter))),
    refresh: () => showMove(index),
    handleKey({ key }: KeyboardEvent): boolean {
      const targets: Record<string, number> = {
        ArrowLeft: index - 1,
        ArrowUp: index - 1,
        ArrowRight: index + 1,
        ArrowDown: index + 1,
        Home: 0,
        End: moves.length,
      };
      if (targets[key] !== undefined) showMove(targets[key]);
      return key in targets;
    },
  };
}
