name: Build for phones

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  FLET_CLI_NO_RICH_OUTPUT: "1"

jobs:
  android:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      # A runner's debug key is new on every run. An app signed with it could never be updated,
      # only removed, and its tables with it.
      - name: Unpack the signing key
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
        run: |
          if [ -z "$KEYSTORE" ]; then
            echo "::error::Add the secret ANDROID_KEYSTORE first: see docs/mobile.md."
            exit 1
          fi
          echo "$KEYSTORE" | base64 --decode --ignore-garbage > "$RUNNER_TEMP/wayworn.jks"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python -m pip install ".[mobile]"
      - name: Build
        env:
          FLET_ANDROID_SIGNING_KEY_STORE: ${{ runner.temp }}/wayworn.jks
          FLET_ANDROID_SIGNING_KEY_STORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: wayworn build apk --out build/apk --yes
      - uses: actions/upload-artifact@v4
        with:
          name: wayworn-android
          path: build/apk/*.apk
          if-no-files-found: error

  emulator:
    needs: android
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: wayworn-android
          path: build/apk
      - name: Let the emulator use hardware virtualisation
        run: sudo chmod 666 /dev/kvm
      - name: Install the app and wait for its first screen
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          profile: pixel_6
          script: python3 tests/bundle/mobile/emulator.py build/apk/wayworn.apk build/emulator
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: wayworn-emulator
          path: build/emulator

  ios:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python -m pip install ".[mobile]"
      - name: Build
        run: wayworn build ipa --out build/ipa --yes
      # Xcode exports an .ipa only for a signed app, so this one is packed from the archive.
      - name: Pack the unsigned app
        working-directory: build/ipa
        run: |
          mkdir Payload
          cp -R ./*.xcarchive/Products/Applications/*.app Payload/
          zip -qry wayworn-unsigned.ipa Payload
      - uses: actions/upload-artifact@v4
        with:
          name: wayworn-ios-unsigned
          path: build/ipa/wayworn-unsigned.ipa
          if-no-files-found: error
