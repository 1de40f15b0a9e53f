/** The sections of the FAQ, in order. */
export const FAQ_TOPICS = ['Getting started', 'Your time', 'Privacy', 'Sharing', 'Account'] as const
