import { languageOf } from '../by-group'

export default languageOf('es', import.meta.glob('./es/**/*.json', { eager: true, import: 'default' }))
