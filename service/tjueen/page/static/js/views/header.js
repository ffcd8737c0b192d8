// The list of the page's sections, and the header with links to them and to the other language.

import { h } from "../dom.js";
import { language } from "../page-data.js";
import { addressWith, route } from "../route.js";
import { t } from "../words.js";
import { chartView } from "./chart.js";
import { eveningView } from "./evening.js";
import { roundView } from "./round.js";
import { rulesView } from "./rules.js";

/** @type {Map<string, {label: string, view: () => View}>} */
export const SECTIONS = new Map([
  ["round", { label: t("Round"), view: roundView }],
  ["rules", { label: t("Rules"), view: rulesView }],
  ["evening", { label: t("Evening"), view: eveningView }],
  ["chart", { label: t("Chart"), view: chartView }],
]);

export function header() {
  const [other, name] = language === "nb" ? ["en", "English"] : ["nb", "Norsk"];
  const links = [...SECTIONS].map(([view, { label }]) =>
    h("a", { href: addressWith({ view }), "aria-current": view === route.view ? "page" : null }, label),
  );
  return h(
    "header",
    null,
    h("h1", null, h("img", { src: "static/icon.svg", alt: "", width: 28, height: 28 }), h("span", null, "Tjueen")),
    h("nav", { "aria-label": t("Sections") }, links),
    h("a.language", { href: `?lang=${other}${addressWith({})}`, lang: other, hreflang: other }, name),
  );
}
