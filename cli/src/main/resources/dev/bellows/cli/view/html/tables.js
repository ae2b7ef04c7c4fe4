// The panels that are only text: headline figures, tables and notes.

const ROWS_WITHOUT_SCROLLING = 20;

/** A table that is cut at the edge shows 2,32 for 2,327.43. page.css lays a narrow page's out as lists instead. */
const stackIfTooWide = new ResizeObserver((entries) =>
  requestAnimationFrame(() =>
    entries.forEach(({ target }) => {
      target.classList.remove("stacked");
      target.classList.toggle("stacked", target.scrollWidth > target.clientWidth + 1);
    }),
  ),
);

/**
 * Draws a Table.java. `align` has an l or an r for each column. A row is its style, the length of its bar or null, and
 * then its cells. A column that is empty in every row is left out.
 */
function table([align, headers, ...data]) {
  const rows = data.map(([style, share, ...cells]) => ({ style, share, cells }));
  const columns = [...headers.keys()].filter((index) => rows.some(({ cells }) => cells[index]));
  const kind = (index) => (align[index] === "r" ? "number" : "");
  const size = (cell) => (cell.length <= 16 ? "short" : cell.length > 80 ? "prose" : "");
  const hasBars = rows.some((row) => row.share != null);
  const body = el("tbody");
  const more = paged(body, rows, (row) => {
    const bar = el("div.bar");
    bar.style.width = `${100 * (row.share ?? 0)}%`;
    return el(
      `tr.${row.style}`,
      columns.map((index) => {
        const cell = el(`td.${kind(index)}.${size(row.cells[index])}`, row.cells[index]);
        cell.dataset.header = headers[index];
        return cell;
      }),
      hasBars && el("td.share", bar),
    );
  });
  const head = el(
    "tr",
    columns.map((index) => el(`th.${kind(index)}.${headers[index].length > 40 ? "long" : ""}`, headers[index])),
    hasBars && el("th"),
  );
  const tall = rows.length > ROWS_WITHOUT_SCROLLING;
  const frame = el(`div.scroll.${tall ? "tall" : ""}`, el("table", headers.some(Boolean) && el("thead", head), body), more);
  stackIfTooWide.observe(frame);
  return tall ? el("div", frame, el("div.faint.rest", `${number(rows.length)} rows; scroll for the rest`)) : frame;
}

panels.Figures = (section, { figures }) => {
  section.classList.add("figures");
  for (const { label, value, note, style } of figures) {
    const [mean, margin] = value.split(" \u00b1");
    const figure = el(`strong.${style}`, mean, margin && [" ", el("small.faint", `\u00b1${margin}`)]);
    section.append(el("div.figure", el("div.faint", label), figure, el("div.faint", note)));
  }
};

panels.Finding = (section, { text, style, details, caveat }) => {
  section.classList.add("card", "finding", `finding-${style}`);
  section.append(el("h2", text), ...details.map((detail) => el("p", detail)));
  if (caveat) {
    section.append(el("p.bad", el("strong", caveat)));
  }
};

panels.Article = (section, { title, blocks }) => {
  // Flags and the lines of a command are there to be pasted.
  const kind = (text) => (/^--\S+$|^--set|\\$/.test(text) ? "code" : "");
  section.classList.add("card", "article");
  section.append(
    el(
      "div",
      title && el("h2", title),
      blocks.map(({ depth, style, text, table: data }) => [
        data && table(data),
        text && el(`p.${style}.${kind(text)}.${depth > 1 ? "inset" : ""}`, text),
      ]),
    ),
  );
};

panels.ShellCommand = (section, { text }) => {
  card(section, "The command that made this page");
  section.append(el("pre.shell", text));
};

panels.TableCard = (section, { title, note, half, table: data }) => {
  card(section, title, note);
  section.classList.toggle("half", half);
  const [, , ...rows] = data;
  if (rows.length > 0) {
    section.append(table(data));
  }
};

panels.Notes = (section, { title, style, notes }) => {
  card(section, title);
  const list = el(`ul.notes.notes-${style}`);
  const more = paged(list, notes, (note) => el("li", note));
  section.append(el("div.scroll.tall", list, more));
};
