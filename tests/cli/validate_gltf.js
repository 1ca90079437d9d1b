// Prints, as JSON, the errors that Khronos's validator finds in each file: node validate_gltf.js FILE...
// Exits with 1 if there are any. Needs "npm install gltf-validator" at the project's root, or NODE_PATH.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

async function errorsOf(file) {
  const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) =>
      new Uint8Array(fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)))),
  });
  return report.issues.messages
    .filter((message) => message.severity === 0)
    .map(({ code, pointer }) => ({ code, pointer }));
}

async function main() {
  const errors = {};
  for (const file of process.argv.slice(2)) errors[file] = await errorsOf(file);
  console.log(JSON.stringify(errors));
  process.exitCode = Object.values(errors).some((list) => list.length > 0) ? 1 : 0;
}

main();
