<groups xmlns="stendhal"><group uri="zones/all.xml"/></groups>
