<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-recordsheet-battle">
    <comment>Recordsheet battle or campaign</comment>
    <icon name="recordsheet"/>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.battle"/>
    <glob pattern="*.campaign"/>
    <magic priority="70">
      <match type="string" offset="68" value="RcSh"/>
      <match type="string" offset="68" value="RcCa"/>
    </magic>
  </mime-type>
</mime-info>
