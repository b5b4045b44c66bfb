import { erasingContract } from './contract/erasing.js';
import { finishedContract } from './contract/finished.js';
import { leaderboardContract } from './contract/leaderboard.js';
import { liveGameContract } from './contract/live-games.js';
import { quotaContract } from './contract/quotas.js';
import { recordContract } from './contract/records.js';
import { scheduleContract } from './contract/schedule.js';
import { settingContract } from './contract/settings.js';
import { onBothDatabases } from './support.js';

onBothDatabases((newStores) => {
  liveGameContract(newStores);
  scheduleContract(newStores);
  finishedContract(newStores);
  recordContract(newStores);
  leaderboardContract(newStores);
  erasingContract(newStores);
  settingContract(newStores);
  quotaContract(newStores);
});
