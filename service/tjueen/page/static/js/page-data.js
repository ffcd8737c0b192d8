// The data that the service puts in the page's HTML: translations, rules, presets and limits.

/** @type {PageData} */
export const pageData = JSON.parse(document.body.dataset.page ?? "");

export const language = document.documentElement.lang;
