/**
 * Lets a row follow the pointer, while the others make way. The rows keep their places in the document until the drop,
 * since moving one would end the pointer's capture. A finger drags by the handle, and elsewhere scrolls the page.
 */
export function drag(start: PointerEvent, onDrop: (place: number) => void): void {
  const row = start.currentTarget as HTMLElement;
  const target = start.target as Element;
  if (!start.isPrimary || start.button !== 0 || target.closest("button")) return;
  if (start.pointerType === "touch" && !target.closest(".handle")) return;
  const list = row.parentElement as HTMLElement;
  const rows = [...list.children] as HTMLElement[];
  const boxes = rows.map((each) => each.getBoundingClientRect());
  const from = rows.indexOf(row);
  const room = boxes[from].height + boxes[1].top - boxes[0].bottom;
  // Measured from the list, which may scroll meanwhile.
  const depthOf = ({ clientY }: PointerEvent) => clientY - list.getBoundingClientRect().top;
  const grip = depthOf(start);
  const dragging = new AbortController();
  let to = from;

  function follow(event: PointerEvent) {
    const shift = depthOf(event) - grip;
    to = from;
    for (const [place, { top, height }] of boxes.entries()) {
      const middle = top + height / 2;
      const rises = place > from && boxes[from].bottom + shift > middle;
      const sinks = place < from && boxes[from].top + shift < middle;
      const step = Number(rises) - Number(sinks);
      to += step;
      rows[place].style.translate = `0 ${place === from ? shift : -step * room}px`;
    }
  }

  function end(event: PointerEvent) {
    dragging.abort();
    row.classList.remove("held");
    for (const each of rows) each.style.translate = "";
    if (event.type === "pointerup") onDrop(to);
  }

  row.setPointerCapture(start.pointerId);
  row.classList.add("held");
  row.addEventListener("pointermove", follow, dragging);
  row.addEventListener("pointerup", end, dragging);
  row.addEventListener("pointercancel", end, dragging);
}
