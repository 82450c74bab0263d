const friends = new Map<string, Set<string>>();

export async function addFriend(userId: string, friendId: string): Promise<void> {
  friends.set(userId, (friends.get(userId) ?? new Set<string>()).add(friendId));
}

export async function getFriends(userId: string): Promise<string[]> {
  return [...(friends.get(userId) ?? [])];
}
