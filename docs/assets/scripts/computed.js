// Shows where each computed number came from, and lets the keyboard scroll wide boxes.

const tip = document.createElement("div");
const exact = document.createElement("span");
const expression = document.createElement("code");
Object.assign(tip, { id: "provenance", className: "provenance", role: "tooltip", hidden: true });
tip.append(exact, expression);
(document.querySelector("main") ?? document.body).append(tip);

let described = null;

function describe(value) {
  described?.removeAttribute("aria-describedby");
  described = value;
  tip.hidden = !value;
  if (!value) return;
  value.setAttribute("aria-describedby", tip.id);
  exact.textContent = `${value.dataset.value}, computed as`;
  expression.textContent = value.dataset.expr;
  Object.assign(tip.style, { left: 0, top: 0 });
  const origin = tip.getBoundingClientRect();
  const box = value.getBoundingClientRect();
  const left = Math.max(8, Math.min(box.left, document.documentElement.clientWidth - origin.width - 8));
  const below = box.bottom + origin.height + 8 < innerHeight;
  const top = below ? box.bottom + 4 : box.top - origin.height - 4;
  Object.assign(tip.style, { left: `${left - origin.left}px`, top: `${top - origin.top}px` });
}

for (const type of ["pointerover", "click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (!tip.contains(target)) describe(target.closest("[data-expr]"));
  });
}
document.addEventListener("keydown", ({ key }) => key === "Escape" && describe(null));

const tally = document.querySelector(".tally");
if (tally) {
  const button = document.createElement("button");
  Object.assign(button, { type: "button", textContent: "Highlight computed numbers", ariaPressed: "false" });
  button.addEventListener("click", () => {
    const on = document.body.classList.toggle("show-computed");
    button.ariaPressed = String(on);
    for (const value of document.querySelectorAll("[data-expr]")) {
      if (on) value.tabIndex = 0;
      else value.removeAttribute("tabindex");
    }
  });
  tally.append(" ", button);
}

// A box can come to overflow at any time: when an answer is unfolded, or the window narrows.
const sizes = new ResizeObserver((entries) => {
  const wide = entries.filter(({ target }) => target.scrollWidth > target.clientWidth);
  for (const { target } of wide) target.tabIndex = 0;
});
for (const box of document.querySelectorAll(".maths.display, table, pre > code")) sizes.observe(box);
