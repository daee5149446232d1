// How the page reaches the API. `queens view --export` names the other transport here.

export * from "./server.js";
