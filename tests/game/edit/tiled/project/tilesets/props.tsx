<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="24" tileheight="32" tilecount="2" columns="0">
 <tileoffset x="1" y="-2"/>
 <tile id="0" type="debris">
  <image width="24" height="32" source="pillar.png"/>
 </tile>
 <tile id="3">
  <image width="16" height="16" source="token.png"/>
 </tile>
</tileset>
