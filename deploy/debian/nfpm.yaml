# deploy/release sets the variables. STAGE holds what the Linux archive does.
name: parlor
version: ${VERSION}
arch: ${ARCH}
section: games
priority: optional
maintainer: The Parlor authors
license: MIT
description: |-
  Discord bot for hangman, rock paper scissors and Bagels
  It runs as a systemd service, with its settings in /etc/parlor/parlor.env.
  "parlor play" plays the same games in a terminal, with no token.
depends: [adduser, ca-certificates]

contents:
  - src: ${STAGE}/parlor
    dst: /usr/bin/parlor
    expand: true
  - src: deploy/debian/parlor.service
    dst: /usr/lib/systemd/system/parlor.service
    file_info: {mode: 0644}
  - dst: /etc/parlor
    type: dir
    file_info: {mode: 0750}
  # Everyone edits this file, so any change to it makes every upgrade stop and ask.
  - src: deploy/debian/parlor.env
    dst: /etc/parlor/parlor.env
    type: config|noreplace
    file_info: {mode: 0640}
  - src: ${STAGE}/README.md
    dst: /usr/share/doc/parlor/README.md
    expand: true
  - src: ${STAGE}/CHANGELOG.md
    dst: /usr/share/doc/parlor/CHANGELOG.md
    expand: true
  - src: ${STAGE}/LICENSE
    dst: /usr/share/doc/parlor/LICENSE
    expand: true
  - src: ${STAGE}/docs
    dst: /usr/share/doc/parlor/docs
    type: tree
    expand: true
  - src: ${STAGE}/.env.example
    dst: /usr/share/doc/parlor/env.example
    expand: true
  - src: ${STAGE}/NOTICES.txt
    dst: /usr/share/doc/parlor/copyright
    expand: true

scripts:
  postinstall: deploy/debian/postinst
  preremove: deploy/debian/prerm
  postremove: deploy/debian/postrm
