exercises:
  __LESSON__-count:
    kind: code # its spec and answers are in the folder of the same name
    instances: 2
