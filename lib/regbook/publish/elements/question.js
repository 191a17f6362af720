// Questions that check themselves. The build computed each answer and its tolerance.
{
  const make = (tag, properties = {}, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  // Every number that the typed text can mean: "1,111" is a thousand or so, or just over one.
  const readings = (typed) => {
    const text = typed.replace(/[−–]/g, "-").replace(/[$€£\s'’]/g, "").replace(/^\+/, "");
    const [, sign, digits, percent] = text.match(/^(-?)([\d.,]*\d[.,]?(?:e-?\d+)?)(%?)$/i) ?? [];
    if (!digits) return [];
    const values = [[".", ","], [",", "."]].flatMap(([point, group]) => {
      const pattern = `^(\\d*|[1-9]\\d{0,2}(\\${group}\\d{3})+)(\\${point}\\d*)?(e-?\\d+)?$`;
      const plain = digits.replaceAll(group, "").replace(point, ".");
      return new RegExp(pattern.replaceAll("\\,", ","), "i").test(digits) ? [Number(sign + plain)] : [];
    });
    return [...new Set(values)].map((value) => ({ value, percent: Boolean(percent) }));
  };

  const matches = ({ value, percent }, { dataset: answer }) => {
    // 59%, 59 and 0.59 all answer a question about a percentage; 59% also answers for 0.59.
    const scales = answer.unit ? (percent ? [1] : [1, 100]) : [percent ? 0.01 : 1];
    return scales.some((scale) => Math.abs(value * scale - answer.value) <= answer.tolerance * (1 + 1e-9));
  };

  document.querySelectorAll(".question").forEach((question, serial) => {
    const outcomes = [...question.querySelectorAll(".outcome")];
    if (!outcomes.length) return; // the instructor has withheld them
    const feedback = make("div", { className: "feedback", role: "status" });
    const say = (verdict, ...more) => {
      feedback.classList.toggle("right", verdict === "Right.");
      feedback.replaceChildren(make("p", {}, make("strong", {}, verdict), " ", ...more));
    };
    const judge = (outcome) =>
      say(outcome.classList.contains("right") ? "Right." : "Not quite.", outcome.querySelector(".why").cloneNode(true));

    const form = make("form", { className: "attempt" });
    const options = [...question.querySelectorAll(".options > li")].map((item, position) => {
      const radio = make("input", { type: "radio", name: `question-${serial}`, value: String.fromCharCode(97 + position) });
      item.append(make("label", {}, radio, make("span", {}, `(${radio.value}) `, ...item.childNodes)));
      return radio;
    });
    const field = make("input", { type: "text", autocomplete: "off", spellcheck: false });
    if (!options.length) form.append(make("label", {}, "Your answer ", field));
    form.append(make("button", {}, "Check"));

    const checkChoice = () => {
      const letter = options.find((radio) => radio.checked)?.value;
      letter ? judge(outcomes.find((outcome) => outcome.dataset.letter === letter)) : say("Choose an answer first.");
    };
    const checkNumber = () => {
      const meant = readings(field.value);
      if (!meant.length) return say("That is not a number I can read.", "Type it like 12.5, without units.");
      const known = outcomes.find((outcome) => meant.some((reading) => matches(reading, outcome)));
      if (known) return judge(known);
      const isMeantPlain = outcomes.some((outcome) => meant.some(({ value }) => matches({ value, percent: false }, outcome)));
      isMeantPlain ? say("Do you mean the percent sign?", "If not, type the number alone.") : say("Not quite.", "Try again, or open the answer.");
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      options.length ? checkChoice() : checkNumber();
    });
    question.querySelector(".answer").before(form, feedback);
  });
}
