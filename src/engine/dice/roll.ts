import * as z from "zod";

/** The record of one roll. Results, the log, exports and the API's reference all use it. */
export const rollSchema = z.strictObject({
  label: z.string().meta({ description: "What it was for." }),
  by: z.string().optional().meta({ description: "Who rolled." }),
  notation: z.string().meta({ description: "With the modifier." }),
  faces: z.array(z.int().min(0)).meta({ description: "Each die, dropped ones too." }),
  modifier: z.number().meta({ description: "What was added." }),
  total: z.number().meta({ description: "With the modifier." }),
  dc: z.number().optional().meta({ description: "What it had to meet or beat." }),
  success: z.boolean().optional().meta({ description: "Whether it passed." }),
  verdict: z.string().optional().meta({ description: 'How it went, where "success" or "failure" would mislead.' }),
  secret: z.literal(true).optional().meta({ description: "In a campaign, it is for the GM only." }),
  standing: z.literal(true).optional().meta({ description: "It was rolled earlier on the same campaign day." }),
});
