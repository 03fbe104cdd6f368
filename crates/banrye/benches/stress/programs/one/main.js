const [n, ...faces] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [a, b, c] = [0, 1, 2].map((i) => Math.min(faces[i], faces[5 - i])).sort((x, y) => x - y);
const m = n - 2, alone = faces.reduce((x, y) => x + y) - Math.max(...faces);
console.log(n === 1 ? alone : 4 * (a + b + c) + (8 * m + 4) * (a + b) + (4 * m + 5 * m * m) * a);
