const values = require("fs").readFileSync("/dev/stdin").toString().trim().split(" ").map(Number);
console.log(values.reduce((sum, value) => sum + value, 0));
