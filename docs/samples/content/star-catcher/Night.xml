<?xml version="1.0" encoding="utf-8"?>
<XnaContent>
  <Asset Type="StarCatcher.Night">
    <Sky>FF101838</Sky>
    <Interval>PT0.75S</Interval>
    <Stars>
      <Item><Column>400</Column><Tint>FFFFE070</Tint></Item>
      <Item><Column>200</Column><Tint>FFFF9060</Tint><Points>10</Points></Item>
      <Item><Column>330</Column><Tint>FFFFE070</Tint></Item>
      <Item><Column>560</Column><Tint>FF80D0FF</Tint><Points>20</Points></Item>
      <Item><Column>680</Column><Tint>FFFFE070</Tint></Item>
    </Stars>
  </Asset>
</XnaContent>
