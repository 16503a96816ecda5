import "./shell/shell.css";
import { render } from "preact";
import { addressOf, savedMemberships } from "./campaign/memberships.ts";
import { App } from "./shell/app.tsx";

// Opening the site brings a member back to the campaign that they had open last.
const [latest] = savedMemberships.get();
if (latest && !location.hash) location.replace(addressOf(latest));

const root = document.getElementById("app");
if (root) render(<App />, root);
