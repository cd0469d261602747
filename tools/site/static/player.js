// Plays a recorded lab: a frame for each setting of the sliders, looked up and shown.
"use strict";

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

function makeSlider({ label, notches, start }, index) {
  const row = document.createElement("div");
  row.innerHTML = `<label for="dial-${index}"></label>
    <input id="dial-${index}" type="range" min="0" max="${notches.length - 1}" value="${start}">
    <span aria-hidden="true"></span>`;
  row.firstChild.textContent = label;
  return row;
}

// Each crop is a window onto the one drawing, so a narrow screen can stack the charts.
function crop([x, y, width, height]) {
  return `<svg viewBox="${x} ${y} ${width} ${height}" style="--width:${width}">
    <use href="#drawing"/></svg>`;
}

async function playLab(packed) {
  const film = await unpack(packed);
  const lab = document.querySelector(".lab");
  const [width, height] = film.size;
  const [charts, keys] = film.crops;
  lab.innerHTML = `<div class="dials"></div>
    <svg class="source" aria-hidden="true"><defs><g id="drawing" stroke-linejoin="round">
      <image href="${film.background}" width="${width}" height="${height}"/><g class="moving"/>
    </g></defs></svg>
    <div class="picture" role="img" style="--width:${width}">
      <div class="charts">${charts.map(crop).join("")}</div>${keys.map(crop).join("")}
    </div>
    <div role="status"></div>`;
  lab.querySelector(".picture").setAttribute("aria-label", film.alt);
  lab.firstChild.append(...film.controls.map(makeSlider));
  const sliders = [...lab.querySelectorAll("input")];

  function show() {
    let place = 0;
    sliders.forEach((slider, index) => {
      const { notches } = film.controls[index];
      place = place * notches.length + slider.valueAsNumber;
      slider.nextElementSibling.textContent = notches[slider.value];
      slider.setAttribute("aria-valuetext", notches[slider.value]);
    });
    const [words, ...shapes] = film.frames[place].map((piece) => film.pieces[piece]);
    lab.querySelector(".moving").innerHTML = shapes.join("");
    lab.querySelector("[role=status]").innerHTML = words;
  }
  lab.addEventListener("input", show);
  show();
}

// The frames wait until the text is on the screen. A script, unlike fetch, also loads from the disk.
new PerformanceObserver((paints) => {
  const src = document.querySelector(".lab")?.dataset.frames;
  if (src && paints.getEntriesByName("first-contentful-paint").length) {
    document.head.append(Object.assign(document.createElement("script"), { src }));
  }
}).observe({ type: "paint", buffered: true });
