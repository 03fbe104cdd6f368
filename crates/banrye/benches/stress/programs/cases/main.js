const [, ...lines] = require("fs").readFileSync(0, "utf8").trim().split("\n");
console.log(lines.map((line) => line.split(" ").map(Number).reduce((x, y) => x + y)).join("\n"));
