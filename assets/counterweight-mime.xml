<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-counterweight-replay">
    <comment>Counterweight replay</comment>
    <icon name="counterweight"/>
    <glob pattern="*.cwreplay"/>
    <magic priority="50">
      <match type="string" offset="0" value="\x89CWRPLY\n"/>
    </magic>
  </mime-type>
</mime-info>
