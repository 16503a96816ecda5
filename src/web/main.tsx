// Every view's styles are in one bundle, in this order.
import "./shell/shell.css";
import "./form/form.css";
import "./sheet/sheet.css";
import "./activity/activity.css";
import "./map/map.css";
import "./table/table.css";
import "./campaign/campaign.css";
import "./house-rules/house-rules.css";
import { render } from "preact";
import { addressOf, savedMemberships } from "./campaign/memberships.ts";
import { App } from "./shell/app.tsx";

// Opening the site brings a member back to the campaign that they had open last.
const [latest] = savedMemberships.get();
if (latest && !location.hash) location.replace(addressOf(latest));

const root = document.getElementById("app");
if (root) render(<App />, root);
