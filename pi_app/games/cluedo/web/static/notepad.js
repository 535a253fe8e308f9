// The detective's notepad. Only its owner's hand marks it, and it never leaves this browser.

import { html } from "/static/dom.js";

const MARKS = ["blank", "cleared", "doubted", "certain"];
const shelf = new Map();

// Storage can be switched off or full; the notes then last as long as the page.
function recall(seat, game) {
  try {
    if (!shelf.has(seat)) shelf.set(seat, JSON.parse(localStorage.getItem(`cluedo.notes.${seat}`)));
  } catch {}
  const notes = shelf.get(seat);
  return notes?.game === game ? { ...notes.marks } : {};
}

function keep(seat, notes) {
  shelf.set(seat, notes);
  try {
    localStorage.setItem(`cluedo.notes.${seat}`, JSON.stringify(notes));
  } catch {}
}

/** `game` tells this game from any other, so that a new one starts on a clean sheet. */
export function notepad(game, seat, { board, seats, say }) {
  const marks = recall(seat, game);

  function line(card) {
    const button = html("button", { "data-card": card }, html("i"), html("span", {}, board.shortNames[card]));
    const show = () => {
      button.dataset.mark = MARKS.includes(marks[card]) ? marks[card] : MARKS[0];
      button.ariaLabel = say(`cluedo.${button.dataset.mark}`, { card: board.names[card] });
    };
    button.onclick = () => {
      marks[card] = MARKS[(MARKS.indexOf(button.dataset.mark) + 1) % MARKS.length];
      keep(seat, { game, marks });
      show();
    };
    show();
    return button;
  }

  return html(
    "div",
    { class: "notepad" },
    html("header", {}, html("h2", {}, `${say("cluedo.notepad")} · ${seats[seat].short}`), html("small", {}, say("cluedo.notepad_hint"))),
    ...Object.entries(board.cards).map(([kind, cards]) =>
      html("div", { class: kind }, html("h3", {}, say(`cluedo.${kind}`)), ...cards.map(line)),
    ),
  );
}
