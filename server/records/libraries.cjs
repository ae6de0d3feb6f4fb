// CommonJS, because only `require` loads on first use, synchronously, and still bundles.
exports.chardet = () => require("chardet");
exports.iconv = () => require("iconv-lite");
exports.yaml = () => require("yaml");
