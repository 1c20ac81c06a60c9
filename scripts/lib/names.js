/**
 * Names that differ only in case, in width or in invisible characters are the same name.
 * @param {string} name
 */
export const fold = (name) =>
  name
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase();
