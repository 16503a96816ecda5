/** Something that the person who runs the server can put right. It is shown without a stack trace. */
export class Failure extends Error {}
