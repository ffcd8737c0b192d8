// Says when two spellings are one name. The API's tally does it the same way.

/**
 * Returns the form in which names are compared: without case, extra spaces, invisible characters or curly apostrophes.
 * It is empty for a name with nothing to see.
 * @param {string} name
 */
export const nameKey = (name) =>
  name
    .replace(/(?!\s)[\p{Cc}\p{Cf}]/gu, "")
    .normalize("NFKC")
    // Going by capitals turns ß into ss. The dotless ı is a letter of its own, though its capital is I.
    .replace(/[^ı]+/g, (letters) => letters.toLowerCase().toUpperCase().toLowerCase())
    .replace(/[‘’ʼ]/g, "'")
    .replace(/\s+/g, " ")
    .trim();
