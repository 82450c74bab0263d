export { handlers as acknowledgementHandlers } from '../../replication/commands.ts';
