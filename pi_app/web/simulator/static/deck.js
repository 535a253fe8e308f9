// A deck to stand in for real cards. The table knows nothing of this deal until it is tapped in.

import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";

const KEY = "parlour.deck";

function shuffled(cards) {
  const left = [...cards];
  return cards.map(() => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
}

/** The game picks the cards for the envelope, and each seat gets its share of the rest. */
function deal({ cards }, board, shares) {
  const deck = shuffled(Object.keys(cards));
  const envelope = board.setAside?.(deck) ?? [];
  const rest = shuffled(deck.filter((card) => !envelope.includes(card)));
  return { envelope, piles: shares.map(([seat, count]) => [seat, rest.splice(0, count)]) };
}

let kept;

function remember(dealt) {
  kept = dealt;
  try {
    localStorage.setItem(KEY, JSON.stringify(dealt));
  } catch {
    // With no storage, the deal lasts as long as the page.
  }
}

function recall(game) {
  try {
    kept = JSON.parse(localStorage.getItem(KEY)) ?? kept;
  } catch {
    // As above.
  }
  return kept?.game === game ? kept : null;
}

/** What a deal belongs to: empty unless a game has real cards. */
export const dealKey = ({ table, number, shares }) => (shares?.length ? `${table}.${number}.${shares}` : "");

/** `card(name, faceUp)` makes a card that can be tapped. */
export function showDeck(box, scene, setting, board, card) {
  const { say, seats } = setting;
  const game = dealKey(scene);
  const dealt = recall(game);
  if (!dealt) {
    const button = html("button", { class: "plain", id: "deal" }, say("deck.deal"));
    button.onclick = () => {
      remember({ game, ...deal(setting, board, scene.shares) });
      showDeck(box, scene, setting, board, card);
    };
    box.replaceChildren(html("div", { class: "undealt" }, html("p", {}, say(game ? "deck.ready" : "deck.early")), ...(game ? [button] : [])));
    return;
  }

  function pile(id, owner, cards, [show, hide]) {
    const [row, turn] = [html("div", { class: "hand" }), html("button", { class: "turn" })];
    const lay = (faceUp) => {
      turn.textContent = say(faceUp ? hide : show);
      turn.onclick = () => lay(!faceUp);
      row.replaceChildren(...cards.map((name) => card(name, faceUp)));
      row.inert = id === "envelope";
      row.classList.toggle("sealed", id === "envelope" && !faceUp);
    };
    lay(false);
    return html("div", { class: "pile", "data-pile": id }, html("header", {}, ...owner, turn), row);
  }

  box.replaceChildren(
    ...dealt.piles.map(([seat, cards]) => pile(seat, [badge(seat, setting), html("b", {}, seats[seat].short)], cards, ["deck.peek", "deck.hide"])),
    ...(dealt.envelope.length ? [pile("envelope", [html("b", {}, say("deck.envelope"))], dealt.envelope, ["deck.open", "deck.seal"])] : []),
  );
}
