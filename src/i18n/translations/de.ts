import { byGroup } from '../by-group'

export default byGroup(import.meta.glob('./de/**/*.json', { eager: true, import: 'default' }))
