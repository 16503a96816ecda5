/** Something that whoever runs the command can put right. It is shown without a stack trace. */
export class Failure extends Error {}
