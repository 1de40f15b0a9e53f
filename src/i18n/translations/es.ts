import { byGroup } from '../by-group'

export default byGroup(import.meta.glob('./es/**/*.json', { eager: true, import: 'default' }))
