// A slider that steps through the states of a figure. The build drew them all.
for (const explorer of document.querySelectorAll(".explorer")) {
  const states = [...explorer.querySelectorAll(".state")];
  const start = states.findIndex((state) => state.classList.contains("shown"));

  // Stacked states would all load with the page, so the others wait until the reader comes near.
  const waiting = states.filter((_, position) => position !== start).map((state) => state.querySelector("img"));
  for (const image of waiting) image.style.display = "none";
  const loadAll = () => {
    for (const image of waiting.splice(0)) Object.assign(image, { loading: "eager" }).style.display = "";
  };
  new IntersectionObserver(([seen]) => seen.isIntersecting && loadAll()).observe(explorer);

  const stack = Object.assign(document.createElement("div"), { className: "states" });
  stack.append(...states);
  const slider = Object.assign(document.createElement("input"), { type: "range", min: 0, max: states.length - 1, value: start });
  const label = Object.assign(document.createElement("label"), { className: "slider" });
  label.append(explorer.dataset.control, slider);
  explorer.append(stack, label);

  const show = () => {
    states.forEach((state, position) => state.classList.toggle("shown", position === slider.valueAsNumber));
    slider.setAttribute("aria-valuetext", states[slider.valueAsNumber].querySelector(".reading").textContent);
  };
  show();
  slider.addEventListener("input", () => (loadAll(), show()));
}
