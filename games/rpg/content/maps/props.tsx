<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="16" tileheight="32" tilecount="31" columns="12">
 <image source="../art/props.png" width="192" height="96" />
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="0" y="24" width="16" height="7" />
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="14" height="11" />
  </objectgroup>
 </tile>
 <tile id="12" />
 <tile id="13" />
 <tile id="14" />
 <tile id="15" />
 <tile id="16" />
 <tile id="17">
  <properties>
   <property name="glow" type="int" value="26" />
   <property name="glow_color" type="color" value="#ff4aa3d4" />
  </properties>
  <animation>
   <frame tileid="17" duration="140" />
   <frame tileid="18" duration="140" />
   <frame tileid="19" duration="140" />
   <frame tileid="20" duration="140" />
  </animation>
 </tile>
 <tile id="21" />
 <tile id="22">
  <properties>
   <property name="glow" type="int" value="26" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="5" y="24" width="6" height="7" />
  </objectgroup>
 </tile>
 <tile id="23">
  <properties>
   <property name="glow" type="int" value="80" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="24" width="10" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="23" duration="140" />
   <frame tileid="24" duration="140" />
   <frame tileid="25" duration="140" />
   <frame tileid="26" duration="140" />
  </animation>
 </tile>
 <tile id="27">
  <properties>
   <property name="glow" type="int" value="70" />
   <property name="glow_color" type="color" value="#ff4aa3d4" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="24" width="10" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="27" duration="140" />
   <frame tileid="28" duration="140" />
   <frame tileid="29" duration="140" />
   <frame tileid="30" duration="140" />
  </animation>
 </tile>
</tileset>
