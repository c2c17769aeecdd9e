import type { Query } from "../../api/http";
import { createSelect } from "../../ui/controls";
import { h, renderIfChanged, withProps } from "../../ui/dom";
import type { Settings } from "./types";

export const createOption = (label: string, control: HTMLElement): HTMLElement => h("label.simulate-option", h("span", label), control);

export const createIntegerInput = (name: string, min: number, value: string): HTMLInputElement =>
  withProps(h("input.input"), { name, type: "number", min: String(min), step: "1", defaultValue: value, required: value !== "" });

/** Creates the fields that stand for the flags of `simulate`. */
export function createOptionFields() {
  const [playersSlot, botsSlot] = [h("span"), h("span.simulate-bots")];
  const games = withProps(createIntegerInput("games", 1, ""), { placeholder: "auto", title: "By default 10,000, or fewer of a slow game" });
  const seed = createIntegerInput("seed", 0, "1");
  const perSeat = "each seat";
  const seatBots: string[] = [];
  let [players, bot] = ["", "tuned"];
  let settings: Settings | undefined;

  const listSeatBots = () => Array.from({ length: Number(players) }, (_, seat) => seatBots[seat] ?? "tuned");

  function renderFields(): void {
    if (!settings) return;
    const { minPlayers, maxPlayers } = settings;
    const counts = Array.from({ length: Math.max(1, maxPlayers - minPlayers + 1) }, (_, offset) => String(minPlayers + offset));
    const countChoices = [...(counts.length > 1 ? [""] : []), ...counts].map(value => ({
      value,
      label: value || `${minPlayers} to ${maxPlayers}`,
    }));
    const botChoices = (settings.bots ?? []).map(value => ({ value, label: value }));
    if (!countChoices.some(({ value }) => value === players)) players = countChoices[0]?.value ?? "";
    if (!players && bot === perSeat) bot = "tuned";
    const selectPlayers = (value: string) => {
      players = value;
      renderFields();
    };
    const selectBot = (value: string) => {
      bot = value;
      renderFields();
      botsSlot.querySelector("select")?.focus();
    };
    renderIfChanged(playersSlot, counts, () => withProps(createSelect(countChoices, players, selectPlayers), { name: "players" }));
    renderIfChanged(botsSlot, [players, bot], () => [
      withProps(createSelect([...botChoices, ...(players ? [{ value: perSeat, label: "by seat…" }] : [])], bot, selectBot), {
        name: "bots",
      }),
      bot === perSeat &&
        listSeatBots().map((name, seat) => {
          const select = createSelect(botChoices, name, value => {
            seatBots[seat] = value;
          });
          return withProps(select, { ariaLabel: `Seat ${seat + 1}`, title: `Seat ${seat + 1}` });
        }),
    ]);
  }

  return {
    elements: [
      createOption("Players", playersSlot),
      createOption("Games", games),
      createOption("Bots", botsSlot),
      createOption("Seed", seed),
    ],
    setSettings(next: Settings): void {
      settings = next;
      renderFields();
    },
    getQuery: (): Query => ({
      players,
      games: games.value && String(games.valueAsNumber),
      seed: seed.value,
      bots: bot === perSeat ? listSeatBots().join(" ") : bot,
    }),
  };
}
