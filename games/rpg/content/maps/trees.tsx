<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="trees" tilewidth="48" tileheight="56" tilecount="5" columns="5">
 <tileoffset x="-16" y="0" />
 <image source="../art/trees.png" width="240" height="56" />
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="17" y="43" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="17" y="43" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" x="17" y="43" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="17" y="43" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="17" y="43" width="14" height="11" />
  </objectgroup>
 </tile>
</tileset>
