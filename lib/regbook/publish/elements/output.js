// Plotly's figures. Its script is large, so only a page that has one loads it.
{
  const figures = [...document.querySelectorAll(".plotly-figure")];
  const draw = (figure) => {
    const { data, layout, frames, config } = JSON.parse(figure.textContent);
    figure.replaceChildren();
    Plotly.newPlot(figure, { data, layout, frames, config: { ...config, responsive: true } });
  };
  if (figures.length) {
    const src = new URL("plotly.min.js", document.currentScript.src);
    document.head.append(Object.assign(document.createElement("script"), { src, onload: () => figures.forEach(draw) }));
  }
}
