export { isFinished, sentence } from "../../engine/words.ts";
