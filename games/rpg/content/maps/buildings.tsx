<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="buildings" tilewidth="112" tileheight="80" tilecount="18" columns="0">
 <tile id="0">
  <image source="../art/hall.png" width="112" height="80" />
  <objectgroup draworder="index">
   <object id="1" x="4" y="36" width="104" height="42" />
  </objectgroup>
 </tile>
 <tile id="1">
  <image source="../art/forge.png" width="80" height="80" />
  <objectgroup draworder="index">
   <object id="1" x="4" y="36" width="72" height="42" />
  </objectgroup>
 </tile>
 <tile id="2">
  <image source="../art/cottage.png" width="80" height="80" />
  <objectgroup draworder="index">
   <object id="1" x="4" y="36" width="72" height="42" />
  </objectgroup>
 </tile>
 <tile id="3">
  <image source="../art/hut.png" width="80" height="80" />
  <objectgroup draworder="index">
   <object id="1" x="4" y="36" width="72" height="42" />
  </objectgroup>
 </tile>
 <tile id="4">
  <image source="../art/stall.png" width="48" height="48" />
  <objectgroup draworder="index">
   <object id="1" x="2" y="38" width="44" height="9" />
  </objectgroup>
 </tile>
 <tile id="5">
  <image source="../art/barrow.png" width="112" height="64" />
  <objectgroup draworder="index">
   <object id="1" x="3" y="26" width="106" height="36" />
  </objectgroup>
 </tile>
 <tile id="6">
  <image source="../art/beacon.png" width="48" height="64" />
  <objectgroup draworder="index">
   <object id="1" x="6" y="46" width="36" height="16" />
  </objectgroup>
 </tile>
 <tile id="7">
  <properties>
   <property name="glow" type="int" value="110" />
  </properties>
  <image source="../art/lit_beacon.png" width="48" height="64" />
  <objectgroup draworder="index">
   <object id="1" x="6" y="46" width="36" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="7" duration="140" />
   <frame tileid="8" duration="140" />
   <frame tileid="9" duration="140" />
   <frame tileid="10" duration="140" />
  </animation>
 </tile>
 <tile id="8">
  <properties>
   <property name="glow" type="int" value="110" />
  </properties>
  <image source="../art/lit_beacon1.png" width="48" height="64" />
 </tile>
 <tile id="9">
  <properties>
   <property name="glow" type="int" value="110" />
  </properties>
  <image source="../art/lit_beacon2.png" width="48" height="64" />
 </tile>
 <tile id="10">
  <properties>
   <property name="glow" type="int" value="110" />
  </properties>
  <image source="../art/lit_beacon3.png" width="48" height="64" />
 </tile>
 <tile id="11">
  <properties>
   <property name="glow" type="int" value="70" />
  </properties>
  <image source="../art/hearth.png" width="32" height="48" />
  <objectgroup draworder="index">
   <object id="1" x="1" y="30" width="30" height="17" />
  </objectgroup>
  <animation>
   <frame tileid="11" duration="140" />
   <frame tileid="12" duration="140" />
   <frame tileid="13" duration="140" />
   <frame tileid="14" duration="140" />
  </animation>
 </tile>
 <tile id="12">
  <properties>
   <property name="glow" type="int" value="70" />
  </properties>
  <image source="../art/hearth1.png" width="32" height="48" />
 </tile>
 <tile id="13">
  <properties>
   <property name="glow" type="int" value="70" />
  </properties>
  <image source="../art/hearth2.png" width="32" height="48" />
 </tile>
 <tile id="14">
  <properties>
   <property name="glow" type="int" value="70" />
  </properties>
  <image source="../art/hearth3.png" width="32" height="48" />
 </tile>
 <tile id="15">
  <image source="../art/bed.png" width="24" height="36" />
  <objectgroup draworder="index">
   <object id="1" x="1" y="4" width="22" height="31" />
  </objectgroup>
 </tile>
 <tile id="16">
  <image source="../art/table.png" width="32" height="28" />
  <objectgroup draworder="index">
   <object id="1" x="1" y="10" width="30" height="16" />
  </objectgroup>
 </tile>
 <tile id="17">
  <image source="../art/shelf.png" width="32" height="36" />
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="30" height="15" />
  </objectgroup>
 </tile>
</tileset>
