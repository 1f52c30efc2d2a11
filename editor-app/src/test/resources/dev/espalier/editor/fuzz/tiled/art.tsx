<?xml version="1.0" encoding="UTF-8"?>
<tileset name="art" tilewidth="16" tileheight="16" tilecount="16" columns="4" margin="1" spacing="2" objectalignment="top" fillmode="preserve-aspect-fit" tilerendersize="grid">
 <tileoffset x="1" y="2"/>
 <image source="art.png" width="72" height="72" trans="ff00ff"/>
 <tile id="1" type="Coin">
  <properties><property name="worth" type="int" value="5"/></properties>
  <objectgroup><object id="1" x="1" y="1" width="4" height="4"><ellipse/></object></objectgroup>
  <animation><frame tileid="1" duration="100"/></animation>
 </tile>
 <tile id="20" x="1" width="8"><image source="tree.png" width="32" height="32"/></tile>
</tileset>
