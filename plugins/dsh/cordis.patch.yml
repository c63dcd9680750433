- insert:
    - id: sessionbook
      name: dsh-sessionbook
