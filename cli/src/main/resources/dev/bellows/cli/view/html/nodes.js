// How full each node is: over its life in a simulation, and after the scale-ups in a plan.

const HEAT_STEPS = 5;

/** Gives each node the first row of its group's band that is free. Returns the bands and the rows used. */
function stackLives(lives) {
  const bands = new Map();
  for (const life of lives) {
    const band = bands.get(life.group) ?? { group: life.group, ends: [], lives: [] };
    bands.set(life.group, band);
    const free = band.ends.findIndex((end) => end <= life.requested);
    life.row = free < 0 ? band.ends.length : free;
    band.ends[life.row] = life.ended;
    band.lives.push(life);
  }
  const used = [...bands.values()].reduce((sum, band) => sum + band.ends.length, 0);
  const height = Math.min(Math.max(420, 44 * bands.size), 14 * used + 24 * bands.size);
  const rowHeight = (height - 24 * bands.size) / used;
  let top = 0;
  for (const band of bands.values()) {
    band.top = top;
    band.lives.forEach((life) => (life.top = top + 22 + life.row * rowHeight));
    top += 24 + band.ends.length * rowHeight;
  }
  return { bands: [...bands.values()], height, rowHeight };
}

function lifeTip(life, groups) {
  return [
    el("strong", life.name),
    pair("Node group", groups[life.group]),
    pair("Requested at", moment(life.requested)),
    pair("Took to arrive", life.ready < life.ended ? elapsed(life.ready - life.requested) : "never came"),
    pair("Paid for", elapsed(life.ended - life.requested)),
    pair("CPU requested", `${life.cpu}%`),
    pair("Memory requested", `${life.memory}%`),
  ];
}

panels.Lifetimes = (section, { note, groups, nodes }) => {
  card(section, "How full each node was", note);
  const lives = nodes.map(([name, group, requested, ready, ended, cpu, memory]) => {
    return { name, group, requested, ready, ended, cpu, memory };
  });
  const { bands, height, rowHeight } = stackLives(lives);
  const measures = [(life) => Math.max(life.cpu, life.memory), (life) => life.cpu, (life) => life.memory];
  let measure = measures[0];
  const buttons = choice(["The higher of the two", "CPU", "Memory"], (index) => {
    measure = measures[index];
    instance.redraw();
  });
  const keys = Array.from({ length: HEAT_STEPS }, (_, step) =>
    el("span.faint", swatch(`heat-${step}`), `${(100 * step) / HEAT_STEPS}\u2013${(100 * (step + 1)) / HEAT_STEPS}%`),
  );
  const plot = el("div.plot");
  section.append(
    el("div.tools", buttons, el("span.spacer"), keys, el("span.faint", swatch("idle"), "on its way")),
    plot,
  );

  const instance = chart(plot, "Each node's life, coloured by how full it was", height + 26, () => {
    const heat = keys.map((_, step) => colour(`heat-${step}`));
    const idle = colour("idle");
    const spans = lives
      .flatMap((life) => [
        { life, from: life.requested, to: life.ready, fill: idle },
        {
          life,
          from: life.ready,
          to: life.ended,
          fill: heat[Math.min(HEAT_STEPS - 1, Math.floor((measure(life) * HEAT_STEPS) / 100))],
        },
      ])
      .map((span) => ({ ...span, from: Math.max(span.from, view.from), to: Math.min(span.to, view.to) }))
      .filter(({ from, to }) => (to - from) * plot.clientWidth > 0.3 * (view.to - view.from));
    const renderItem = ({ dataIndex }, api) => {
      const { life, from, to, fill } = spans[dataIndex];
      const [x, end] = [from, to].map((seconds) => api.coord([1000 * seconds, 0])[0]);
      const shape = { x, y: life.top, width: end - x, height: rowHeight > 4 ? rowHeight - 1 : rowHeight };
      return { type: "rect", shape, style: { fill } };
    };
    return {
      grid: { top: 0, height, left: LANE.left, right: LANE.right },
      xAxis: timeAxis(view.from, view.to),
      yAxis: { type: "value", show: false, min: 0, max: 1 },
      tooltip: tooltip("item", ({ dataIndex }) => lifeTip(spans[dataIndex].life, groups)),
      series: [{ type: "custom", renderItem, progressive: 0, data: spans.map(({ from }) => [1000 * from, 0]) }],
    };
  });
  bands.forEach((band) => overlay(plot, el("div.legend", el("strong", groups[band.group])), band.top + 2));
  view.follow(instance.redraw);
};

panels.Loads = (section, { note, nodes }) => {
  const SHOWN_AT_ONCE = 60;
  const resources = [
    { name: "CPU", key: "cpu", colourName: "series-0" },
    { name: "Memory", key: "memory", colourName: "series-2" },
  ];
  const many = nodes.length > SHOWN_AT_ONCE;
  card(section, "How full each node is", note);
  const keys = resources.map(({ name, colourName }) => el("span.faint", swatch(colourName), name));
  section.append(el("div.tools", el("span.spacer"), keys));
  chart(section, "CPU and memory requested of each node", many ? 290 : 250, () => ({
    grid: { top: 10, left: 44, right: 14, bottom: many ? 68 : 28 },
    xAxis: axis("category", (index) => nodes[index].name.replace(/\..*\.internal$/, ""), {
      data: nodes.map((_, index) => index),
      splitLine: { show: false },
      axisLabel: { width: 150, overflow: "truncate" },
    }),
    yAxis: axis("value", (value) => `${value}%`, { min: 0, max: ({ max }) => Math.max(100, max), interval: 25 }),
    dataZoom: many ? [slider({ left: 44, right: 16 })] : [],
    tooltip: tooltip("axis", ([{ axisValue }]) => {
      const node = nodes[axisValue];
      return [
        el("strong", node.name),
        pair("Node group", node.group),
        pair("Pods", number(node.pods)),
        resources.map(({ name, key, colourName }) => pair(name, `${node[key]}%`, colourName)),
      ];
    }),
    series: resources.map(({ key, colourName }) => ({
      type: "bar",
      large: true,
      barMaxWidth: 34,
      barGap: "8%",
      color: colour(colourName),
      data: nodes.map((node) => node[key]),
    })),
  }));
};
