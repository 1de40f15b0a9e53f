import { byGroup } from '../by-group'

export default byGroup(import.meta.glob('./fr/**/*.json', { eager: true, import: 'default' }))
