export { $projectColors } from '../../stores/core/project-colors'
