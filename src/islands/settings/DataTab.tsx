import { useStore } from '@nanostores/react'
import { Download, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { $settingsText } from '../../i18n/messages/settings'
import { $transferText } from '../../i18n/messages/transfer'
import { $isDemoAccount, deleteAccount, deletingAccount, exportSettings } from '../../stores/accounts/account'
import { exportAllData, exporting } from '../../stores/exports/export'
import { ImportCard } from '../imports/ImportCard'
import { RelayCard } from '../relay/RelayCard'
import { Button } from '../ui/Button'
import { Panel, type TabProps } from './Panel'

const ROW = 'flex flex-wrap items-center justify-between gap-x-6 gap-y-3 rounded-xl border p-4'

export function DataTab({ saved }: TabProps): ReactNode {
  const text = useStore($settingsText)
  const transferText = useStore($transferText)
  const isExporting = useStore(exporting.$isBusy)
  const isDeleting = useStore(deletingAccount.$isBusy)
  const isDemo = useStore($isDemoAccount)
  return (
    <div className="grid grid-cols-1 gap-6">
      <ImportCard settings={saved} />
      <RelayCard />
      <Panel tab="data">
        <div className={`${ROW} border-line`}>
          <div className="flex-1 basis-56 text-sm">
            <h3 className="font-medium">{transferText.allData}</h3>
            <p className="text-muted">{transferText.exportHint}</p>
          </div>
          <Button icon={Download} isBusy={isExporting} onClick={() => void exportAllData()}>
            {transferText.exportAll}
          </Button>
        </div>
        <div className={`${ROW} border-line`}>
          <div className="flex-1 basis-56 text-sm">
            <h3 className="font-medium">{text.title}</h3>
            <p className="text-muted">{text.exportHint}</p>
          </div>
          <Button icon={Download} onClick={() => exportSettings(saved)}>
            {text.export}
          </Button>
        </div>
        <div className={`${ROW} border-bad/40`}>
          <div className="flex-1 basis-56 text-sm">
            <h3 className="font-medium text-bad">{text.dangerZone}</h3>
            <p className="text-muted">{isDemo ? text.demoLocked : text.deleteHint}</p>
          </div>
          <Button
            variant="danger"
            icon={Trash2}
            isBusy={isDeleting}
            disabled={isDemo}
            onClick={() => void deleteAccount()}
          >
            {isDeleting ? text.deleting : text.deleteAccount}
          </Button>
        </div>
      </Panel>
    </div>
  )
}
