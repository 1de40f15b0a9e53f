import { languageOf } from '../by-group'

export default languageOf('de', import.meta.glob('./de/**/*.json', { eager: true, import: 'default' }))
