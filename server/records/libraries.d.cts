export function chardet(): typeof import("chardet");
export function iconv(): typeof import("iconv-lite");
export function yaml(): typeof import("yaml");
