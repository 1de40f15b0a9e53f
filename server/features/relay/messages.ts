import { defineMessages } from '../../../src/shared/messages'

export const RELAY_MESSAGES = defineMessages({
  en: {
    title: 'Your relay is not getting through',
    keyRefused: 'The other server refuses the key of your relay. Heartbeats wait until you enter a new one',
    failing: 'Your relay cannot deliver to the other server. Heartbeats wait, and Stint keeps trying',
  },
  es: {
    title: 'Tu reenvío no está llegando',
    keyRefused:
      'El otro servidor rechaza la clave de tu reenvío. Las señales esperan hasta que escribas una nueva',
    failing: 'Tu reenvío no logra entregar al otro servidor. Las señales esperan y Stint sigue intentándolo',
  },
  fr: {
    title: 'Votre relais ne passe pas',
    keyRefused:
      'L’autre serveur refuse la clé de votre relais. Les signaux attendent que vous en saisissiez une autre',
    failing: 'Votre relais n’arrive pas à livrer l’autre serveur. Les signaux attendent, et Stint réessaie',
  },
  de: {
    title: 'Deine Weiterleitung kommt nicht durch',
    keyRefused:
      'Der andere Server lehnt den Schlüssel deiner Weiterleitung ab. Die Signale warten auf einen neuen',
    failing:
      'Deine Weiterleitung erreicht den anderen Server nicht. Die Signale warten, und Stint versucht es weiter',
  },
})
