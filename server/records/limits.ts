export const MAX_BYTES = 32 * 1024 * 1024;
export const MAX_NESTING = 100;
/** Lines or rows taken apart into entries. What follows is kept as one note, which bounds the memory a file can claim. */
export const MAX_LINES = 100_000;
/** The same bound for entries in the ledger format, which cost less. */
export const MAX_NATIVE_ENTRIES = 250_000;
/** Problems and secrets reported for one file. */
export const MAX_NOTES = 200;

export const TOO_LARGE = "It is larger than the limit of 32 MB, so it was not read.";
export const TOO_DEEP = `It is nested more than ${MAX_NESTING} levels deep, so it was not read.`;
