import type { SummaryTable } from './table.ts';

export const LISTS: SummaryTable = {
  blmove: ['LMOVE that waits while the source is empty.', '원본이 비어 있으면 기다리는 LMOVE입니다.'],
  blmpop: ['LMPOP that waits while all the lists are empty.', '리스트가 모두 비어 있으면 기다리는 LMPOP입니다.'],
  blpop: [
    'Takes the leftmost item of a list, waiting for one if needed.',
    '리스트의 맨 왼쪽 요소를 꺼냅니다. 없으면 들어올 때까지 기다립니다.',
  ],
  brpop: [
    'Takes the rightmost item of a list, waiting for one if needed.',
    '리스트의 맨 오른쪽 요소를 꺼냅니다. 없으면 들어올 때까지 기다립니다.',
  ],
  brpoplpush: ['The old form of BLMOVE with RIGHT LEFT.', 'BLMOVE … RIGHT LEFT의 예전 형태입니다.'],
  lindex: ['Reads the item at one position of a list.', '리스트에서 지정한 위치의 요소를 읽습니다.'],
  linsert: ['Puts an item next to a given item of a list.', '리스트에서 기준 요소의 앞이나 뒤에 요소를 끼워 넣습니다.'],
  llen: ['Counts the items of a list.', '리스트의 요소 수를 셉니다.'],
  lmove: [
    'Carries an item from the end of one list to the end of another, in one step.',
    '한 리스트의 끝에서 요소를 꺼내 다른 리스트의 끝에 원자적으로 넣습니다.',
  ],
  lmpop: [
    'Takes items from the first of several lists that has any.',
    '여러 리스트 중 비어 있지 않은 첫 리스트에서 요소를 꺼냅니다.',
  ],
  lpop: ['Takes items off the left end of a list.', '리스트의 왼쪽 끝에서 요소를 꺼냅니다.'],
  lpos: ['Finds where an item sits in a list.', '리스트에서 요소의 위치를 찾습니다.'],
  lpush: ['Puts items on the left end of a list.', '리스트의 왼쪽 끝에 요소를 넣습니다.'],
  lpushx: ['LPUSH that never starts a new list.', '리스트가 이미 있을 때만 동작하는 LPUSH입니다.'],
  lrange: [
    'Reads a list between two positions; 0 -1 is all of it.',
    '리스트에서 두 위치 사이를 읽습니다. 0 -1은 전체입니다.',
  ],
  lrem: ['Removes the items of a list that equal a value.', '리스트에서 지정한 값과 같은 요소를 삭제합니다.'],
  lset: ['Replaces the item at one position of a list.', '리스트에서 지정한 위치의 요소를 바꿉니다.'],
  ltrim: ['Keeps one stretch of a list and drops the rest.', '리스트에서 지정한 구간만 남기고 나머지는 버립니다.'],
  rpop: ['Takes items off the right end of a list.', '리스트의 오른쪽 끝에서 요소를 꺼냅니다.'],
  rpoplpush: ['The old form of LMOVE with RIGHT LEFT.', 'LMOVE … RIGHT LEFT의 예전 형태입니다.'],
  rpush: ['Puts items on the right end of a list.', '리스트의 오른쪽 끝에 요소를 넣습니다.'],
  rpushx: ['RPUSH that never starts a new list.', '리스트가 이미 있을 때만 동작하는 RPUSH입니다.'],
};
