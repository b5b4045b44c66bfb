import { channelContract } from './contract/channels.js';
import { erasingContract } from './contract/erasing.js';
import { finishedContract } from './contract/finished.js';
import { leaderboardContract } from './contract/leaderboard.js';
import { quotaContract } from './contract/quotas.js';
import { recordContract } from './contract/records.js';
import { settingContract } from './contract/settings.js';
import { onBothDatabases } from './support.js';

onBothDatabases((newStores) => {
  channelContract(newStores);
  finishedContract(newStores);
  recordContract(newStores);
  leaderboardContract(newStores);
  erasingContract(newStores);
  settingContract(newStores);
  quotaContract(newStores);
});
