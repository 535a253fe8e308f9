// Lists the words of a page that cannot be read, and the main actions that cannot be reached.
(main) => {
  const SLACK = 1.5;
  const SMALLEST_PX = 8;
  const faults = [];
  // Every word asks about all its ancestors, and each reading of a live style or box is slow.
  const cached = (read) => {
    const known = new Map();
    return (element) => known.get(element) ?? known.set(element, read(element)).get(element);
  };
  const USED = "backgroundColor backgroundImage clipPath display fontSize overflow overflowX overflowY textIndent";
  const style = cached((element) => {
    const live = getComputedStyle(element);
    return Object.fromEntries(USED.split(" ").map((name) => [name, live[name]]));
  });
  const boxOf = cached((element) => element.getBoundingClientRect());
  const named = (element) => `#${element.closest("[id]")?.id} ${element.localName}`;
  const lineage = (element) => (element === document.body ? [] : [element, ...lineage(element.parentElement)]);
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const sides = { X: ["left", "right"], Y: ["top", "bottom"] };
  const within = (box, frame, axis) => {
    const [low, high] = sides[axis];
    return box[low] >= frame[low] - SLACK && box[high] <= frame[high] + SLACK;
  };

  /** Returns the box that a word leaves, if any. What scrolls can be brought into view. */
  function leaves(box, element, axis) {
    for (const each of lineage(element)) {
      const { backgroundImage, backgroundColor, display, [`overflow${axis}`]: overflow } = style(each);
      if (/auto|scroll/.test(overflow)) return null;
      const painted = backgroundImage !== "none" || !/, 0\)$/.test(backgroundColor);
      const bounds = display !== "inline" && (painted || overflow !== "visible");
      if (bounds && !within(box, boxOf(each), axis)) return named(each);
    }
    const scrolls = axis === "Y" && style(document.documentElement).overflowY !== "hidden";
    return scrolls || within(box, screen, axis) ? null : "the screen";
  }

  /** A font's line is taller than its letters, and a page may be turned on its side. */
  function ink({ x, y, width, height }) {
    const turned = /90|270/.test(document.documentElement.dataset.rotate);
    return turned ? new DOMRect(x + width / 4, y, width / 2, height) : new DOMRect(x, y + height / 4, width, height / 2);
  }

  const forScreenReaders = (each) => style(each).clipPath === "inset(50%)" || parseFloat(style(each).textIndent) > 0;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    const [text, element] = [texts.currentNode, texts.currentNode.parentElement];
    if (!text.data.trim() || element.closest("svg, noscript, select") || !element.checkVisibility()) continue;
    if (lineage(element).some(forScreenReaders)) continue;
    const size = parseFloat(style(element).fontSize);
    if (size < SMALLEST_PX) faults.push(`"${text.data}" in ${named(element)} is ${size.toFixed(1)} px high`);
    // A line may end after a hyphen or a slash.
    for (const { 0: word, index } of text.data.matchAll(/[^\s\-–—/\u00ad]+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const boxes = [...range.getClientRects()].filter(({ width }) => width);
      const frame = boxes.length === 1 && (leaves(ink(boxes[0]), element, "X") ?? leaves(ink(boxes[0]), element, "Y"));
      if (boxes.length > 1) faults.push(`"${word}" in ${named(element)} is broken or cut short`);
      if (frame) faults.push(`"${word}" in ${named(element)} leaves ${frame}`);
    }
  }

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const selector of main) {
    const elements = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    if (!elements.length) faults.push(`${selector} is not shown`);
    for (const element of elements) {
      const box = boxOf(element);
      const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      const clips = lineage(element).slice(1).filter((each) => style(each).overflow !== "visible");
      const frames = [screen, ...clips.map(boxOf)];
      if (!frames.every((frame) => within(box, frame, "X") && within(box, frame, "Y"))) faults.push(`${selector} is out of view`);
      else if (!element.contains(top)) faults.push(`${selector} is under ${top && named(top)}`);
    }
  }
  return [...new Set(faults)];
}
