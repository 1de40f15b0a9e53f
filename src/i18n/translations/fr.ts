import { languageOf } from '../by-group'

export default languageOf('fr', import.meta.glob('./fr/**/*.json', { eager: true, import: 'default' }))
